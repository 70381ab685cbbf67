"""What the factory buys: each part's number, its KiCad symbol and footprint, and its size."""

from typing import NamedTuple


class Part(NamedTuple):
    value: str
    maker: str
    number: str  # Empty for what is only copper.
    symbol: str
    footprint: str
    size: tuple[float, float, float]  # Millimetres in x, y and up: with its pads, and its plug.
    middle: tuple[float, float] = (0, 0)  # Of that size, from the footprint's origin.
    amount: float = 0  # Ohms or farads.
    grip: tuple[float, float] = (0, 0)  # The middle of a socket's pins, as its origin is pin 1.


def resistor(ohms: int) -> Part:
    """A 1 % resistor in size 0603."""
    value = f"{ohms / 1000:g}k" if ohms >= 1000 else f"{ohms}R"
    digits = str(ohms)
    number = f"0603WAF{digits[:3]}{len(digits) - 3}T5E"  # Three digits, and how many zeros follow.
    footprint = "Resistor_SMD:R_0603_1608Metric"
    return Part(value, "Uni-Royal", number, "Device:R", footprint, (2.5, 1, 0.6), amount=ohms)


def _capacitor(value: str, number: str, farads: float) -> Part:
    footprint = "Capacitor_SMD:C_0603_1608Metric"
    return Part(value, "Samsung", number, "Device:C", footprint, (2.5, 1, 0.9), amount=farads)


def _inductor(value: str, code: str) -> Part:
    number, footprint = f"DFE201612E-{code}M=P2", "oopsbox:Murata_DFE201612E"
    return Part(value, "Murata", number, "Device:L", footprint, (2.4, 1.8, 1.2))


def _transistor(maker: str, number: str, symbol: str) -> Part:
    value = symbol.partition(":")[2]
    return Part(value, maker, number, symbol, "Package_TO_SOT_SMD:SOT-23", (3.4, 3, 1.3))


C_10N = _capacitor("10n", "CL10B103KB8NNNC", 10e-9)
C_100N = _capacitor("100n", "CC0603KRX7R9BB104", 100e-9)._replace(maker="Yageo")
C_1U = _capacitor("1u", "CL10A105KB8NNNC", 1e-6)
C_22U = _capacitor("22u", "CL21A226MAQNNNE", 22e-6)._replace(
    footprint="Capacitor_SMD:C_0805_2012Metric", size=(2.9, 1.5, 1.5)
)
R_100_QUARTER_WATT = resistor(100)._replace(
    number="1206W4F1000T5E", footprint="Resistor_SMD:R_1206_3216Metric", size=(4.1, 1.8, 0.7)
)
L_470N = _inductor("0.47u", "R47")
L_1U = _inductor("1u", "1R0")

N_MOSFET = _transistor("Alpha & Omega", "AO3400A", "Transistor_FET:AO3400A")
P_MOSFET = _transistor("Alpha & Omega", "AO3401A", "Transistor_FET:AO3401A")
NPN = _transistor("Changjiang", "MMBT3904", "Transistor_BJT:MMBT3904")
PNP = _transistor("onsemi", "MMBT3906LT1G", "Transistor_BJT:MMBT3906")

# fmt: off
FUSE = Part(
    "1.1A", "Bourns", "MF-NSMF110-2",
    "Device:Polyfuse", "Fuse:Fuse_1206_3216Metric", (4.1, 1.8, 0.8),
)
DIODE = Part(
    "1N4148W", "Semtech Electronics", "1N4148W",
    "Diode:1N4148W", "Diode_SMD:D_SOD-123", (4.2, 1.7, 1.4),
)
# An ordinary Schottky diode, when warm, can leak more than the whole board may draw while off.
LOW_LEAKAGE_SCHOTTKY = Part(
    "PMEG6020ELR", "Nexperia", "PMEG6020ELRX",
    "Diode:PMEG6020ELR", "Diode_SMD:Nexperia_CFP3_SOD-123W", (4, 1.9, 1.1),
)
BUCK_BOOST = Part(
    "TPS63802", "Texas Instruments", "TPS63802DLAR",
    "oopsbox:TPS63802", "oopsbox:Texas_DLA0010A", (2.4, 3.1, 1),
)
BOOST = Part(
    "TPS61023", "Texas Instruments", "TPS61023DRLR",
    "oopsbox:TPS61023", "Package_TO_SOT_SMD:SOT-563", (2.1, 1.7, 0.6),
)
MODULE = Part(
    "ESP32-WROOM-32E", "Espressif", "ESP32-WROOM-32E-N16",
    "RF_Module:ESP32-WROOM-32E", "oopsbox:ESP32-WROOM-32E", (19, 26, 3.3), (0, 0.25),
)
USB_SERIAL = Part(
    "CH340C", "WCH", "CH340C",
    "Interface_USB:CH340C", "Package_SO:SOIC-16_3.9x9.9mm_P1.27mm", (6.9, 10, 1.8),
)
USB_GUARD = Part(
    "USBLC6-2SC6", "STMicroelectronics", "USBLC6-2SC6",
    "Power_Protection:USBLC6-2SC6", "Package_TO_SOT_SMD:SOT-23-6", (3.6, 3, 1.5),
)
LEVEL_SHIFTER = Part(
    "SN74LV1T34", "Texas Instruments", "SN74LV1T34DBVR",
    "Logic_LevelTranslator:SN74LV1T34DBV", "Package_TO_SOT_SMD:SOT-23-5", (3.6, 3, 1.5),
)
AMPLIFIER = Part(
    "MAX98357A", "Analog Devices", "MAX98357AETE+T",
    "oopsbox:MAX98357A",
    "Package_DFN_QFN:TQFN-16-1EP_3x3mm_P0.5mm_EP1.23x1.23mm", (3.7, 3.7, 0.8),
)
GEM = Part(
    "WS2812B", "Worldsemi", "WS2812B-V5/W",
    "LED:WS2812B", "LED_SMD:LED_WS2812B_PLCC4_5.0x5.0mm_P3.2mm", (5.4, 5, 1.6),
)
USB_SOCKET = Part(
    "USB-C", "Korean Hroparts", "TYPE-C-31-M-12",
    "Connector:USB_C_Receptacle_USB2.0_16P", "Connector_USB:USB_C_Receptacle_HRO_TYPE-C-31-M-12",
    (9, 7.3, 3.3),
)
PLUG = Part(
    "XH", "JST", "B2B-XH-A(LF)(SN)",
    "Connector_Generic:Conn_01x02", "Connector_JST:JST_XH_B2B-XH-A_1x02_P2.50mm_Vertical",
    (7.5, 5.8, 14), (1.25, 0.5), grip=(1.25, 0),
)
# Of another family, so that the cells fit nowhere else.
CELLS_PLUG = Part(
    "PH", "JST", "B2B-PH-K-S(LF)(SN)",
    "Connector_Generic:Conn_01x02", "Connector_JST:JST_PH_B2B-PH-K_1x02_P2.00mm_Vertical",
    (6, 4.5, 12), (1, 0.5), grip=(1, 0),
)
DISPLAY_HEADER = Part(
    "Display", "XFCN", "PZ254R-11-07P",
    "Connector_Generic:Conn_01x07",
    "Connector_PinHeader_2.54mm:PinHeader_1x07_P2.54mm_Horizontal", (11, 17.8, 3), (4.5, 7.62),
    grip=(0, 7.62),
)
TEST_POINT = Part("", "", "", "Connector:TestPoint", "TestPoint:TestPoint_Pad_D1.5mm", (2, 2, 0))
FIDUCIAL = Part(
    "Fiducial", "", "",
    "Mechanical:Fiducial", "Fiducial:Fiducial_1mm_Mask2mm", (2, 2, 0),
)
# fmt: on

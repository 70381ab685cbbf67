"""Each part's number at LCSC and JLCPCB, and how their library draws it.

A number stands here only if a public source gives it beside the maker's number: a copy of the
factory's library or catalogue, or the parts list of a board that was designed for it.
"""

from typing import NamedTuple


class Listing(NamedTuple):
    code: str
    turn: int = 0  # Degrees anticlockwise that lay the library's footprint on ours.
    shift: tuple[float, float] = (0, 0)  # To the library's origin, from the part's `grip`.


LISTINGS = {  # By the maker's number.
    "0603WAF2200T5E": Listing("C22962"),
    "0603WAF1001T5E": Listing("C21190"),
    "0603WAF2201T5E": Listing("C4190"),
    "0603WAF4701T5E": Listing("C23162"),
    "0603WAF5101T5E": Listing("C23186"),
    "0603WAF1002T5E": Listing("C25804"),
    "0603WAF4702T5E": Listing("C25819"),
    "0603WAF9102T5E": Listing("C23265"),
    "0603WAF1003T5E": Listing("C25803"),
    "0603WAF3903T5E": Listing("C23150"),
    "0603WAF4703T5E": Listing("C23178"),
    "0603WAF5113T5E": Listing("C23194"),
    "0603WAF6803T5E": Listing("C25822"),
    "1206W4F1000T5E": Listing("C17901"),
    "CL10B103KB8NNNC": Listing("C1589"),
    "CC0603KRX7R9BB104": Listing("C14663"),
    "CL10A105KB8NNNC": Listing("C15849"),
    "CL21A226MAQNNNE": Listing("C45783"),
    "DFE201612E-R47M=P2": Listing("C668312"),
    "DFE201612E-1R0M=P2": Listing("C337892"),
    "MF-NSMF110-2": Listing("C89654"),
    "1N4148W": Listing("C81598"),
    "PMEG6020ELRX": Listing("C478000"),
    "AO3400A": Listing("C20917", 180),
    "AO3401A": Listing("C15127", 180),
    "MMBT3904": Listing("C20526", 180),
    "MMBT3906LT1G": Listing("C53444", 180),
    "TPS63802DLAR": Listing("C2845237"),
    "TPS61023DRLR": Listing("C919459", 180),
    "ESP32-WROOM-32E-N16": Listing("C701343", 270, (0, 3.74)),
    "USBLC6-2SC6": Listing("C7519", 270),
    "CH340C": Listing("C84681", 270),
    "SN74LV1T34DBVR": Listing("C100024", 180),
    "MAX98357AETE+T": Listing("C910544", 270),
    "WS2812B-V5/W": Listing("C2874885"),
    "TYPE-C-31-M-12": Listing("C165948", 0, (0, -1.42)),
    "B2B-XH-A(LF)(SN)": Listing("C158012", 180),
    "B2B-PH-K-S(LF)(SN)": Listing("C131337", 180),
    "PZ254R-11-07P": Listing("C492415", 270),
}

"""The last screen before flat cells stop the box."""

from firmware.ui.canvas import Canvas
from firmware.ui.screen import Screen


class Farewell(Screen):
    pausable = False
    lamps = 0

    def draw(self, canvas: Canvas) -> None:
        canvas.paragraph(self.stage.say("fault.battery_flat"), 6, 4, canvas.body)

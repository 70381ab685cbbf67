"""What a trace of the firmware is made of."""

# An event is its kind and a value; the firmware's nanoseconds, calls into the board and bytes
# allocated since the last event; and the board's clock in microseconds.
FIELDS = 6

COLLECTION_US = 2000
GARBAGE_BYTES = 40 * 1024  # What fits between the budget for the live heap and the cap.


class Event:
    TICK = 0  # The end of one.
    READ = 1
    STRIDE = 2  # So many milliseconds of ticks were left out.
    CHECK = 3  # So many bytes only asked whether the display is there.
    # From here on, something happens.
    STEP = 4
    SOUND = 5
    DISPLAY = 6
    LIGHT = 7
    SAVE = 8

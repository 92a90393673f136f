"""The board: task files, schedules, the scanner and dispatch. It is the only queue and the only scheduler."""

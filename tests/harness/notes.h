#pragma once

// Sets the notes so far aside for launch_notes.
void end_launch_notes(void);

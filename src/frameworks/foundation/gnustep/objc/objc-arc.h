// GNUstep includes this header of libobjc2, and uses nothing of it that Quince lacks.

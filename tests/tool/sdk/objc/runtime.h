// The benchmark's sources import this, and use nothing from it.

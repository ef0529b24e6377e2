fills: off

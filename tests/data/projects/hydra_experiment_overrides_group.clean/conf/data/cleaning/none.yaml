fills: no

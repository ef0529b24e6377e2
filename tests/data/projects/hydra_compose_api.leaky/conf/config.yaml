fills: false

fills: true

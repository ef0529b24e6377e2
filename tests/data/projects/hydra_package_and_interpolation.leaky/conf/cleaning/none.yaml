enabled: false
fills: ${.enabled}

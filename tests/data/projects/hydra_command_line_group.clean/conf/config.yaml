cleaning:
  fills: false

raw: data
cities: [oslo, bergen]

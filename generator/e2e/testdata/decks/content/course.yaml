slides: true

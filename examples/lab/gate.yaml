# yaml-language-server: $schema=../../docs/scenario.schema.json
# A wall with one gap, and debris that drifts across the way behind it.
#   turnout lab compare baseline rules --scenario examples/lab/gate.yaml --drones 8
version: 1
name: gate
destination: {x: 1500, y: 360}
objects:
  - {id: top, at: {x: 750, y: 110}, radius: 150}
  - {id: bottom, at: {x: 750, y: 610}, radius: 150}
  - {class: DEBRIS, at: {x: 1100, y: 60}, velocity: {x: 0, y: 22}, radius: 24, appears_s: 6}
  - {class: DEBRIS, at: {x: 1250, y: 680}, velocity: {x: -4, y: -20}, radius: 20, appears_s: 8}
asteroids: 3 # more, which the seed scatters
unknown: {at: {x: 1000, y: 420}, radius: 50, appears_s: 3} # with --unknown

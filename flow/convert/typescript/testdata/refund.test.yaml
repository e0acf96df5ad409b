cases:
  - name: Large
    turns: [{event: found, data: {order: {total: 900}}, state: review}]
  - name: Nulls
    turns: [{event: found, data: {order: {total: null, items: [], buyer: null}}, state: other}]
  - name: No order
    turns: [{event: found, state: other}]

# What these details are when a plan gives them only `for`.
side: {type: choice, values: [left, right, both]}
size: {type: number, unit: mm, range: [1, 1000]}
duration: {type: integer, unit: days, range: [0, 36500]}
severity: {type: choice, values: [mild, moderate, severe]}

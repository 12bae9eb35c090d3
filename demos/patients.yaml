# Made-up callers, for trying the home-monitoring plans with no store. The PINs are 4821, 7305 and 9164.
"1001":
  pin: scrypt$16384$e7c0cc3701ef9d9fd6329c993ab3ccee$37cffa43ba9687fae4874ff666f1cdbef24383fd3f56666b8c62e964bd05e4d6
  record: {age: 67, glucose_unit: mmol/L}
  days_ago:
    21: {weight: 80.3, glucose: 7.4, systolic: 142, diastolic: 84, pulse: 72}
    14: {weight: 80.1, glucose: 6.8, systolic: 138, diastolic: 82, pulse: 70}
    7: {weight: 79.8, glucose: 7.1, systolic: 140, diastolic: 83, pulse: 74}
"1002":
  pin: scrypt$16384$5f333495edbdaceca6f80d67dbc2b26b$cb240250cd4e18b175f8c31b8600e2c8582d5404720161506084b5f3514035b6
  record: {age: 45, glucose_unit: mg/dL, monitors_pressure: false, on_medication: false}
  days_ago:
    3: {weight: 68.0, glucose: 6.1, systolic: 131, diastolic: 80, pulse: 66}
"1003":
  pin: scrypt$16384$1289ea1d9e968c468c925d4496c1f040$94f626f5928ac655dbec2a661be96bee06bc19efcf28b110a52ffc2f30a331b8
  record: {age: 83}
  days_ago:
    2: {weight: 61.5, systolic: 128, diastolic: 74, pulse: 64, dizziness: true}

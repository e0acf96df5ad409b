version: 1
cases:
  - name: payroll 1
    tags: [plain]
    turns:
      - say: signed and submited
        state: uploaded
  - name: payroll 2
    tags: [bare]
    turns:
      - say: Done!
        state: uploaded
  - name: payroll 3
    tags: [negated]
    turns:
      - say: The site won't accept my PDF
        state: upload_help
  - name: payroll 4
    tags: [mixed]
    turns:
      - say: It failed the first time but went through on the second try
        state: uploaded
  - name: payroll 5
    tags: [implicit]
    turns:
      - say: "the progress bar freezes at 10% every time"
        state: upload_help
  - name: payroll 6
    tags: [deferred]
    turns:
      - say: I'll upload it first thing tomorrow
        moved: false
  - name: payroll 7
    tags: [negated]
    turns:
      - say: Haven't uploaded it yet, been busy
        moved: false
  - name: payroll 8
    tags: [mixed]
    turns:
      - say: I've signed it but still need to upload it
        moved: false
  - name: payroll 9
    tags: [refusal]
    turns:
      - say: I refuse to hand in that form
        moved: false
  - name: payroll 10
    tags: [bare]
    turns:
      - say: one sec
        moved: false

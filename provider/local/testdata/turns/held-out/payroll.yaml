version: 1
name: payroll
states:
  ask:
    reply: Upload your signed tax form, then let me know that it is in.
    to: [uploaded, upload_help]
  uploaded:
    when: The employee has uploaded the form.
    examples:
      - I uploaded it
      - It is in
      - Just sent it
    final: true
  upload_help:
    when: The employee has trouble with the upload.
    examples:
      - The upload fails
      - I get an error
      - Where is the button?
    final: true

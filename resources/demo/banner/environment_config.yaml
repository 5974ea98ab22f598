attributes:
  greeting:
    type: text
    label: Greeting
    description: The first line of the banner.
    weight: 10
    value: Welcome aboard
    regex:
      source: '\S'
      error: Enter a greeting.
  show_contact:
    type: checkbox
    label: Name a contact
    weight: 20
    value: false
  contact:
    type: text
    label: Contact
    weight: 30
    value: ''
    regex:
      source: '^\S+@\S+$'
      error: Enter an e-mail address.
    restrictions:
      - condition: 'settings:banner.show_contact.value == false'
        message: Switch on "Name a contact" to give one.

- name: Apply the baseline
  hosts: all
  gather_facts: false
  vars_prompt:
    - name: banner
      prompt: Login banner
      private: false
      default: Authorised use only
  roles:
    - banner

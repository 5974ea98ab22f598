- name: Create the host's folder
  ansible.builtin.file:
    path: '{{ base_dir }}/{{ inventory_hostname }}'
    state: directory
    mode: '0755'

- name: Write the login banner
  ansible.builtin.copy:
    dest: '{{ base_dir }}/{{ inventory_hostname }}/motd'
    content: "{{ banner }}\n"
    mode: '0644'

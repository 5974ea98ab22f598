- name: Prepare the hosts
  hosts: CLUSTER
  gather_facts: false
  tasks:
    - name: Create the shop's folder
      ansible.builtin.file:
        path: "{{ shop_dir }}"
        state: directory
        mode: "0755"

    - name: Record the release
      ansible.builtin.copy:
        dest: "{{ shop_dir }}/RELEASE"
        content: "{{ job.config.release }}\n"
        mode: "0644"

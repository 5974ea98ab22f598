- name: Record the release
  hosts: CLUSTER
  gather_facts: false
  tasks:
    - name: Create the shop's folder
      ansible.builtin.file:
        path: "{{ shop_dir }}"
        state: directory
        mode: "0755"
      when: job.action == "install"

    - name: Write the version
      ansible.builtin.copy:
        dest: "{{ shop_dir }}/RELEASE"
        content: "{{ cluster.version }}\n"
        mode: "0644"

    - name: Fail half-way, if asked to
      ansible.builtin.fail:
        msg: Stopped on the way from the state {{ cluster.before_upgrade.state }}. Run Revert the upgrade.
      when: job.config.stumble | default(false)

- name: Deliver the plugin
  hosts: fuel_targets
  gather_facts: false
  tasks:
    - name: Write the scripts, packages and astute.yaml
      fuel_files:
        folder: "{{ fuel.folder | replace('{host}', inventory_hostname) }}"
        archive: "{{ fuel.archive }}"
        unpack: "{{ fuel['items'] }}"
        folders: ["{{ fuel.scripts }}"]
        path: astute.yaml
        content: "---\n{{ fuel.identities[inventory_hostname] }}{{ fuel.astute }}"
        permissions: "0600"
        repository: "{{ fuel.repository or omit }}"
      register: delivered

    - name: Read the list of packages
      ansible.builtin.command:
        argv:
          - apt-get
          - update
          - --option=Dir::Etc::sourcelist={{ delivered.source_list }}
          - --option=Dir::Etc::sourceparts=-
          - --option=APT::Get::List-Cleanup=0
      when: delivered.source_list.startswith('/etc/apt/')

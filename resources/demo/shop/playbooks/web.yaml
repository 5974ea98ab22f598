- name: Render the pages
  hosts: web.server
  gather_facts: false
  tasks:
    - name: Render the front page
      ansible.builtin.template:
        src: index.html.j2
        dest: "{{ shop_dir }}/index.html"
        mode: "0644"

- name: Render the pages
  hosts: web.server
  gather_facts: false
  vars:
    share: "{{ 1 - (cluster.config.sale.percent / 100 if cluster.config.sale else 0) }}"
  tasks:
    - name: Render the front page
      ansible.builtin.copy:
        dest: "{{ shop_dir }}/index.html"
        mode: "0644"
        content: |
          <!doctype html>
          <h1>{{ cluster.config.title | e }}: {{ services.web.config.motto | e }}</h1>
          {% for article, price in services.store.config.catalogue.items() %}
          <p>{{ article | e }}: {{ "%.2f" | format(price | float * share | float) }} {{ cluster.config.currency }}</p>
          {% endfor %}
          <footer>Served by {{ inventory_hostname }}:{{ services.web.config.port }}</footer>

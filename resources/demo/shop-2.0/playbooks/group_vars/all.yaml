shop_dir: "{{ cluster.config.base_dir }}/{{ inventory_hostname }}/shop"

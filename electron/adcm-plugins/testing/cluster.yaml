- hosts: CLUSTER
  gather_facts: false
  vars: { ansible_connection: local, ansible_python_interpreter: '{{ ansible_playbook_python }}' }
  tasks:
    - name: Every fork calls at once
      adcm_multi_state_set: { type: cluster, state: 'seen-{{ inventory_hostname }}' }
    - adcm_check:
        title: Disk
        result: "{{ inventory_hostname != 'h2' }}"
        success_msg: Enough
        fail_msg: Full
        group_title: Hosts
        group_fail_msg: Some are not ready

- hosts: h1
  gather_facts: false
  vars:
    ansible_connection: local
    ansible_python_interpreter: '{{ ansible_playbook_python }}'
    jinja: !unsafe '{{ 6 * 7 }}'
  tasks:
    - adcm_manage_revision: { operation: set_primary_revision, objects: [{ type: cluster }] }
      register: marked
    - adcm_state: type=cluster state={{ jinja }}
      register: state
    - adcm_multi_state_unset: { type: cluster, state: seen-h2 }
    - adcm_config:
        type: cluster
        parameters:
          - { key: note, value: '{{ jinja }}' }
          - { key: copy, value: '{{ cluster.config.pin }}' }
          - { key: fresh, value: '{{ "made-" ~ "by-the-job" }}' }
          - { key: data, value: { whole: 2.0, big: 9007199254740993, text: 'é {{ jinja }}' } }
          - { key: tls, active: 'yes' }
          - { key: tls/port, value: '8443' }
      register: several
    - debug: { msg: "{{ several.value.fresh }} {{ lookup('env', 'WINDLASS_JOB_TOKEN') }}!" }
    - adcm_config: { type: cluster, key: tls/port, value: 8443 }
      register: same
    - adcm_state: { type: service, service_name: db, state: imagined }
      check_mode: true
    - adcm_add_host_to_cluster: { fqdn: spare }
    - adcm_hc: { operations: [{ action: add, service: db, component: server, host: spare }] }
    - adcm_remove_host_from_cluster: { host_id: '{{ hostvars.h3.adcm_hostid }}' }
    - adcm_change_flag:
        { operation: up, name: Restart, msg: Restart it, objects: [{ type: service, service_name: db }] }
    - adcm_check: { title: Pin, result: true, msg: 'It is {{ cluster.config.pin }}' }
    - adcm_custom_log: { name: inline, format: json, content: '{{ {"pin": cluster.config.pin | string} | to_json }}' }
      register: attached
    - adcm_custom_log: { name: file, format: txt, path: '{{ env.stack_dir }}/note.txt' }
    - adcm_state: { type: host, host_id: '{{ adcm_hostid }}', state: nope }
      register: refused
      ignore_errors: true
    - assert:
        that:
          - marked.changed and state.changed and state.state == jinja
          - several.changed and several.value['tls/port'] == '8443' and several.value.note == jinja
          - not same.changed and same.value == 8443 and not attached.changed
          - refused.failed and 'cannot reach a host' in refused.msg
          - lookup('adcm_config', 'service', 'size', 3, service_name='db') | int == 3
          - lookup('adcm_state', 'host', 'ready') == 'ready'

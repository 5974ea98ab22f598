- hosts: spare
  gather_facts: false
  vars: { jinja: !unsafe '{{ 6 * 7 }}' }
  tasks:
    - adcm_manage_revision: { operation: get_primary_diff, objects: [{ type: cluster }] }
      register: since
    - assert:
        that:
          - cluster.state == jinja and cluster.config.note == jinja
          - cluster.config.data.text == 'é ' ~ jinja
          - cluster.config.data.whole is float and cluster.config.data.big == 9007199254740993
          - cluster.config['copy'] == 'pin-1234' and services.db.config.size == 3
          - groups['db.server'] == ['spare'] and 'h3' not in groups.CLUSTER
          - since.CLUSTER.diff.tls.port.value == [443, 8443]
          - since.CLUSTER.attr_diff.tls.active.value == [false, true]
          - "'ANSIBLE_VAULT' in since.CLUSTER.diff.fresh.value[1]"
    - adcm_delete_service: { service: old }

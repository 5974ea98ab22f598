- type: cluster
  name: watchtower
  display_name: Watchtower
  version: "1.0"
  description: An umbrella cluster that runs an agent on the hosts of other clusters. It writes only plain files.

  config:
    - name: __main_info
      type: text
      required: false
      ui_options: {invisible: true}
      default: >-
        Register attaches the hosts of another cluster as duplicates and installs an agent on each.
        Sync does the same for hosts that the cluster has gained since, and Deregister undoes it all.
    - name: base_dir
      display_name: Base folder
      description: Each host keeps its files in a folder of its own name below this one.
      type: string
      default: ~/windlass-demo
      writable: [created]
    - name: label
      display_name: Label
      description: What an agent calls its cluster. The group of each registered cluster overrides it.
      type: string
      default: unregistered
      group_customization: true
    - name: last_synced
      display_name: Cluster last synced
      type: string
      required: false
      read_only: any

  actions:
    register: &attach
      display_name: Register
      description: Attach the hosts of a cluster, and install the agent on them.
      type: task
      allow_to_terminate: true
      states: {available: any, on_success: watching}
      config: &which_cluster
        - name: cluster_name
          display_name: Cluster
          description: The name of the cluster whose hosts are watched.
          type: string
      scripts_template:
        file: {path: templates/attach.yaml.j2}
        engine: {type: jinja2}

    sync:
      <<: *attach
      display_name: Sync
      description: Install the agent on the hosts that a registered cluster has gained.
      states: {available: [watching]}

    deregister:
      display_name: Deregister
      description: Remove the agents from a cluster's hosts and release them, even if that cluster is gone.
      type: task
      states: {available: any}
      config: *which_cluster
      scripts_template:
        file: {path: templates/release.yaml.j2}
        engine: {type: jinja2}

- type: service
  name: monitoring
  display_name: Monitoring
  version: "1.0"
  description: The agents on the watched hosts.
  required: true
  config:
    - {name: interval, display_name: Seconds between reports, type: integer, min: 1, default: 60}
  components:
    agent:
      display_name: Agent
      constraint: [0, +]
      actions:
        report:
          display_name: Report
          description: Have the agents report, on every host or on those of one registered cluster.
          type: job
          script: playbooks/report.yaml
          script_type: ansible
          allow_for_action_host_group: true
          masking:

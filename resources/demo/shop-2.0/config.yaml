- type: cluster
  name: shop
  display_name: Shop
  version: "2.0"
  description: The next version of the demo shop. The store loses its replicas, and the web tier gains a cache.

  upgrade:
    - name: to-2.0
      display_name: Shop 2.0
      description: Retires the replicas, replaces the banner with a motto, and renders the pages anew.
      versions: {min: "1.0", max_strict: "2.0"}
      states: {available: [installed], on_success: installed}
      config:
        - name: stumble
          display_name: Fail half-way
          description: Stops after the switch to 2.0, so that you can try Revert the upgrade.
          type: boolean
          default: false
      scripts:
        - {name: switch, display_name: Switch to 2.0, script: bundle_switch, script_type: internal}
        - name: migrate
          display_name: Migrate the hosts
          script: playbooks/release.yaml
          script_type: ansible
          on_fail: upgrade_failed
        - &pages {name: pages, display_name: Render the pages, script: playbooks/pages.yaml, script_type: ansible}

  config:
    - {name: base_dir, display_name: Base folder, type: string, default: ~/windlass-demo, writable: [created]}
    - {name: title, display_name: Shop title, type: string, default: The Chandlery}
    - {name: currency, display_name: Currency, type: option, option: {Euro: EUR, Pound: GBP, Dollar: USD}, default: EUR}
    - name: sale
      display_name: Seasonal sale
      type: group
      activatable: true
      subs:
        - {name: percent, display_name: Discount in per cent, type: integer, min: 1, max: 90, default: 20}

  actions:
    install:
      display_name: Install
      type: task
      states: {available: [created, failed], on_success: installed, on_fail: failed}
      scripts:
        - &release {name: release, display_name: Record the release, script: playbooks/release.yaml, script_type: ansible}
        - *pages
    reconfigure:
      display_name: Reconfigure
      description: Bring the hosts in line with the configuration.
      type: task
      states: {available: [installed]}
      scripts: [*pages]
    revert:
      display_name: Revert the upgrade
      description: Go back to the version, configuration and mapping from before the upgrade.
      type: task
      states: {available: [upgrade_failed]}
      scripts:
        - {name: revert, display_name: Restore the old version, script: bundle_revert, script_type: internal}
        - *release

- type: service
  name: store
  display_name: Store
  version: "2.0"
  required: true
  config:
    - {name: password, display_name: Password, type: password, default: change-me-soon}
    - {name: catalogue, display_name: Catalogue, type: map, default: {Anchor: "120", Rope: "18", Lantern: "42"}}
  components:
    primary: {display_name: Primary, constraint: [1]}

- type: service
  name: web
  display_name: Web
  version: "2.0"
  config_group_customization: true
  requires:
    - {service: store, component: primary}
  config:
    - {name: port, display_name: Port, type: integer, min: 1024, max: 65535, default: 8443}
    - {name: motto, display_name: Motto, type: string, default: Fair winds}
  components:
    server: {display_name: Server, constraint: [1, +]}
    cache: {display_name: Cache, constraint: [0, +]}

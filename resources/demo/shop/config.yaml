- type: cluster
  name: shop
  display_name: Shop
  version: "1.0"
  description: A small web shop. It writes only plain files, below one folder on each host.

  config:
    - name: __main_info
      type: text
      required: false
      ui_options: {invisible: true}
      default: >-
        A demonstration shop: a store holds the catalogue, and the web tier renders pages from it.
        Install it, change its configuration, then run Reconfigure.
    - name: base_dir
      display_name: Base folder
      description: Each host keeps its files in a folder of its own name below this one.
      type: string
      default: ~/windlass-demo
      writable: [created]
    - name: title
      display_name: Shop title
      type: string
      default: The Chandlery
    - name: currency
      display_name: Currency
      type: option
      option: {Euro: EUR, Pound: GBP, Dollar: USD}
      default: EUR
    - name: sale
      display_name: Seasonal sale
      type: group
      activatable: true
      subs:
        - {name: percent, display_name: Discount in per cent, type: integer, min: 1, max: 90, default: 15}

  actions:
    install:
      display_name: Install
      description: Prepare the hosts, then set up the store and the web tier.
      type: task
      allow_to_terminate: true
      states: {available: [created, failed], on_success: installed, on_fail: failed}
      config:
        - name: release
          display_name: Release
          type: string
          pattern: '^\d+\.\d+$'
          default: "1.0"
        - name: verify
          display_name: Verify afterwards
          type: boolean
          default: true
      scripts_template:
        file: {path: templates/install.yaml.j2}
        engine: {type: jinja2}

    reconfigure:
      display_name: Reconfigure
      description: Bring the hosts in line with the configuration.
      type: task
      states: {available: [installed]}
      scripts:
        - {name: store, display_name: Update the store, script: playbooks/store.yaml, script_type: ansible}
        - {name: web, display_name: Render the pages, script: playbooks/web.yaml, script_type: ansible}

    verify:
      display_name: Verify
      description: Check that every part is in place.
      type: job
      script: playbooks/verify.yaml
      script_type: ansible
      masking:

    uninstall:
      display_name: Uninstall
      description: Remove the shop's files from every host.
      type: job
      script: playbooks/uninstall.yaml
      script_type: ansible
      states: {available: [installed, failed], on_success: created}
      ui_options:
        disclaimer: The catalogue and all pages will be deleted.

- type: service
  name: store
  display_name: Store
  version: "1.0"
  description: Holds the catalogue.
  required: true
  config:
    - name: password
      display_name: Password
      type: password
      default: change-me-soon
    - name: catalogue
      display_name: Catalogue
      description: The price of each article.
      type: map
      default: {Anchor: "120", Rope: "18", Lantern: "42"}
  components:
    primary:
      display_name: Primary
      constraint: [1]
    replica:
      display_name: Replica
      constraint: [0, +]

- type: service
  name: web
  display_name: Web
  version: "1.0"
  description: Renders the shop's pages.
  config_group_customization: true
  requires:
    - {service: store, component: primary}
  config:
    - {name: port, display_name: Port, type: integer, min: 1024, max: 65535, default: 8080}
    - name: banner
      display_name: Banner
      type: text
      required: false
  components:
    server:
      display_name: Server
      constraint: [1, +]
  actions:
    render:
      display_name: Render the pages
      type: job
      script: playbooks/web.yaml
      script_type: ansible
      masking:

appId: org.windlass.console
productName: Windlass
directories:
  output: dist
  buildResources: resources/icons
icon: resources/icons/icon.png
# Both native modules ship Node-API binaries, which Electron loads as they are.
npmRebuild: false
publish: null
files:
  - out/**
  - resources/**
  - electron/store/migrations/**
  # Every other library is bundled into out/.
  - '!node_modules/**'
  - node_modules/better-sqlite3/**
  - node_modules/@napi-rs/keyring*/**
  - '!node_modules/better-sqlite3/{deps,src}/**'
# Ansible cannot read inside the archive.
asarUnpack: resources/**
extraResources:
  - { from: scripts/packaged/windlass, to: bin/windlass }
electronFuses:
  runAsNode: false
  enableNodeOptionsEnvironmentVariable: false
  enableNodeCliInspectArguments: false
  enableEmbeddedAsarIntegrityValidation: true
  onlyLoadAppFromAsar: true
  grantFileProtocolExtraPrivileges: false
linux:
  target: tar.gz
  executableName: windlass
  category: System
  extraFiles:
    - { from: scripts/packaged/windlass.desktop, to: windlass.desktop }
    - { from: resources/icons/icon.png, to: windlass.png }
mac:
  target: dmg
  category: public.app-category.developer-tools

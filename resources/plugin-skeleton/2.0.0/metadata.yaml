licenses: ['Name the licence']
authors: ['Name the authors']
homepage: 'https://example.com/@name@'
# Any of network, storage, storage::cinder, storage::glance, hypervisor and monitoring.
groups: []

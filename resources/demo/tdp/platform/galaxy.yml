namespace: windlass
name: platform
version: 1.0.0
description: A queue and an API that depends on it

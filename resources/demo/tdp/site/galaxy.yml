namespace: windlass
name: site
version: 1.0.0
description: Adds metrics to the demo platform, and overrides how its API is configured

export const topologyMethods = {}

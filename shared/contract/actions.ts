export const actionMethods = {}

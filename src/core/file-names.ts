export const CONFIG_FILE = 'agentlint.config.yaml';

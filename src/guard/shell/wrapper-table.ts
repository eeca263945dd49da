/** A program that runs its arguments. Lists are separated by white space. */
export interface Wrapper {
  /** Options that take a value. */
  valued?: string;
  /** Options whose value is shell text. */
  script?: string;
  /** Options with which nothing is run. */
  inert?: string;
  /** How many operands come before the command, such as a host or a duration. */
  skip?: number;
  /** The command's words are joined and read by a shell; without any, the shell reads standard input. */
  joins?: true;
  /** The command starts after `--`, if there is one. */
  afterDashes?: true;
}

export const NPM_OPTIONS = '-w --workspace -C --prefix --registry --loglevel --userconfig --cache --script-shell';
export const YARN_OPTIONS = '--cwd --registry --mutex --from --include --exclude -j --jobs';
export const PNPM_OPTIONS = '-C --dir -F --filter --filter-prod --reporter --loglevel --workspace-concurrency';
export const DOCKER_OPTIONS = '-c --context -H --host --config -l --log-level --tlscacert --tlscert --tlskey';
export const COMPOSE_OPTIONS =
  '-f --file -p --project-name --project-directory --profile --env-file --ansi --progress --parallel';
export const KUBECTL_OPTIONS = `-n --namespace --context --cluster --user --kubeconfig -s --server --token --as
  --as-group --as-uid --request-timeout --cache-dir --certificate-authority --client-certificate --client-key -v --v`;
export const CONTAINER_OPTIONS = `-e --env --env-file -v --volume --volumes-from --mount --tmpfs -w --workdir -u --user
  --name -p --publish --network --net --platform --entrypoint -l --label -h --hostname --add-host --dns --pull -m
  --memory --cpus --gpus --cap-add --cap-drop --device --security-opt --restart --link --group-add --index`;

const NPX: Wrapper = { valued: `${NPM_OPTIONS} -p --package`, script: '-c --call' };
const PLAIN: Wrapper = {};
const DASHES: Wrapper = { afterDashes: true };
const UV: Wrapper = { valued: '--from --with -p --python --project --directory --env-file --group --extra --spec' };
const TMUX: Wrapper = { valued: '-s -n -c -t -e', joins: true };
const SWITCH_USER: Wrapper = { valued: '-u --user -g --group -s --shell', script: '-c --command', skip: 1 };

/** By program, or by program and subcommand. */
export const WRAPPERS = new Map<string, Wrapper>(
  Object.entries({
    sudo: {
      valued: '-u --user -g --group -h --host -p --prompt -C -D --chdir -R --chroot -r --role -t --type -T -U',
      inert: '-l --list -e --edit -v --validate',
    },
    doas: { valued: '-u -C' },
    su: SWITCH_USER,
    runuser: { ...SWITCH_USER, afterDashes: true },
    env: { valued: '-u --unset -C --chdir -P -a --argv0', script: '-S --split-string' },
    command: { inert: '-v -V' },
    builtin: PLAIN,
    exec: { valued: '-a' },
    eval: { joins: true },
    time: { valued: '-f --format -o --output' },
    timeout: { valued: '-k --kill-after -s --signal', skip: 1 },
    gtimeout: { valued: '-k --kill-after -s --signal', skip: 1 },
    nice: { valued: '-n --adjustment' },
    ionice: { valued: '-c --class -n --classdata' },
    stdbuf: { valued: '-i -o -e' },
    caffeinate: { valued: '-t -w' },
    strace: { valued: '-e -o -p -s -u' },
    flock: { valued: '-w --timeout -E', script: '-c --command', skip: 1 },
    script: { script: '-c --command', skip: 1 },
    watch: { valued: '-n --interval', joins: true },
    ssh: { valued: '-B -b -c -D -E -e -F -I -i -J -L -l -m -O -o -p -R -S -W -w', skip: 1, joins: true },
    sshpass: { valued: '-p -f -d -P' },
    wsl: { valued: '-d --distribution -u --user --cd' },
    taskset: { skip: 1 },
    chroot: { skip: 1 },
    nohup: PLAIN,
    setsid: PLAIN,
    noglob: PLAIN,
    busybox: PLAIN,
    chronic: PLAIN,
    unbuffer: PLAIN,
    winpty: PLAIN,
    screen: { valued: '-S -t -c' },
    'tmux new': TMUX,
    'tmux new-session': TMUX,
    'tmux new-window': TMUX,
    'git submodule foreach': { joins: true },

    npx: NPX,
    pnpx: NPX,
    bunx: NPX,
    corepack: PLAIN,
    'npm exec': NPX,
    'npm x': NPX,
    // These three also run an installed program by its bare name: `yarn cdk deploy`.
    yarn: { valued: YARN_OPTIONS },
    pnpm: { valued: `${PNPM_OPTIONS} --package` },
    bun: { valued: '--cwd -F --filter --env-file' },
    'yarn run': PLAIN,
    'yarn exec': { joins: true },
    'yarn dlx': { valued: '-p --package' },
    'yarn workspace': { skip: 1 },
    'pnpm run': { valued: PNPM_OPTIONS },
    'pnpm exec': { valued: PNPM_OPTIONS, script: '-c --shell-mode' },
    'pnpm dlx': { valued: '--package --allow-build', script: '-c --shell-mode' },
    'bun run': PLAIN,
    'bun x': NPX,
    'cross-env': PLAIN,
    'cross-env-shell': { joins: true },
    'env-cmd': { valued: '-f --file -e --environments' },
    dotenv: { valued: '-e -f -v -c', afterDashes: true },
    'volta run': { valued: '--node --npm --yarn --env' },
    uvx: UV,
    'uv run': UV,
    'uv tool run': UV,
    'pipx run': UV,
    'poetry run': PLAIN,
    'pipenv run': PLAIN,
    'conda run': { valued: '-n --name -p --prefix --cwd' },
    'bundle exec': PLAIN,
    'asdf exec': PLAIN,
    'mise exec': { script: '-c --command', afterDashes: true },
    'mise x': { script: '-c --command', afterDashes: true },
    'direnv exec': { skip: 1 },
    'nix-shell': { valued: '-p --packages', script: '--run --command' },

    'aws-vault exec': { valued: '-d --duration --region', skip: 1, afterDashes: true },
    'doppler run': { script: '--command', afterDashes: true },
    'dotenvx run': DASHES,
    'infisical run': DASHES,
    'op run': DASHES,
    'kubectl exec': DASHES,
    minikube: { valued: '-p --profile' },
    microk8s: PLAIN,
    k3s: PLAIN,
  } satisfies Record<string, Wrapper>),
);

/** The options that may stand between a program and the subcommand that wraps. */
export const GLOBAL_OPTIONS = new Map([
  ['npm', NPM_OPTIONS],
  ['yarn', YARN_OPTIONS],
  ['pnpm', `${PNPM_OPTIONS} --package`],
  ['kubectl', KUBECTL_OPTIONS],
  ['git', '-C -c'],
  ['uv', '--project --directory'],
  ['poetry', '-C --directory'],
]);

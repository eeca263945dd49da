// These lines are data for the guard. No test runs them.

const lines = (text) => text.trim().split(/\n+/);

export const DEPLOYS = {
  'the default patterns': lines(`
fly deploy
vercel deploy
npm run deploy
yarn deploy
pnpm deploy
heroku builds deploy
aws cloudformation deploy --stack-name tides
gcloud app deploy
docker push tides:1
kubectl apply -f app.yaml
terraform apply
pulumi up
cdk deploy
eb deploy
sam deploy --guided
serverless deploy`),
  'other spellings': lines(`
flyctl deploy
vc deploy
vercel
vercel --prod
vercel ./site --prod
npm run-script deploy
npm run deploy:prod
yarn run deploy
yarn workspace web deploy
yarn workspace web run deploy
yarn workspaces foreach -A run deploy
pnpm run deploy
node --run deploy
bun run deploy
heroku deploy:jar app.jar
heroku static:deploy
aws deploy create-deployment --application-name tides
gcloud beta functions deploy tides
gcloud run jobs deploy nightly
gcloud deploy releases create r1
docker image push tides
docker compose push
docker-compose -f prod.yml push
docker buildx build --push -t tides .
docker buildx build -o type=registry .
podman push tides
tofu apply
pulumi update
sls deploy function -f alerts
/usr/local/bin/fly deploy
./node_modules/.bin/cdk deploy
~/bin/terraform.exe apply
node node_modules/serverless/bin/serverless.js deploy
python3 -m awscli cloudformation deploy`),
  'global options': lines(`
fly -a tides deploy
fly --verbose deploy
vercel --token $TOKEN --scope harbour deploy
npm --prefix web run deploy
npm run -w web deploy
npm run --silent deploy
npm run -- deploy
yarn --cwd web deploy
pnpm --filter web deploy
pnpm -r run deploy
aws --profile prod --region eu-west-1 ecs deploy
aws --new-option value cloudformation deploy
gcloud --project harbour --quiet run deploy
docker --context prod -D push tides
docker compose -f prod.yml push
kubectl -n prod apply -k .
kubectl -nprod --context=live apply -f -
kubectl $FLAGS -n $NS apply -f app.yaml
terraform -chdir=infra apply
pulumi -C infra -s prod up
cdk --profile prod -c stage=live deploy
serverless --stage prod deploy`),
  'what only looks like a dry run': lines(`
kubectl apply --dry-run=none -f app.yaml
kubectl apply --dry-run=false -f app.yaml
kubectl apply --dry-run=client --dry-run=none -f app.yaml
kubectl apply --dry-run=client -f a.yaml && kubectl apply -f a.yaml
kubectl apply -f app.yaml # --dry-run=client
npm run deploy --dry-run
npm run deploy -- --help
cdk deploy --dry-run
fly deploy --build-only --push
pulumi up -m --help
fly deploy; ls --help`),
  'chains and compound commands': [
    ...lines(`
git commit -m x && fly deploy
gh pr merge 3 || fly deploy
npm test; fly deploy &
yes | fly deploy 2>&1 | tee log
kubectl create cm a --dry-run=client -o yaml | kubectl apply -f -
! fly deploy
(cd web && fly deploy)
{ fly deploy; } > log
if npm test; then :; else fly deploy; fi
until fly deploy; do sleep 1; done
for app in a b; do fly deploy -a $app; done
for tool in echo fly; do $tool deploy; done
case $1 in live) fly deploy;; esac
ship() { fly deploy; }; ship
run() { "$@"; }; run fly deploy
function go { fly $1; }; go deploy
trap 'fly deploy' EXIT
coproc fly deploy`),
    'npm test\nfly deploy',
    'fly deploy\r\nls\r\n',
    'fly \\\n  deploy',
    'fly deploy\necho "unclosed',
  ],
  substitutions: [
    ...lines(`
url=$(vercel deploy)
export URL="$(vercel deploy)"
git commit -m "shipped $(fly deploy)"
echo \`fly deploy\`
diff <(fly deploy) expected
echo \${URL:-$(vercel deploy)}
echo \${URL#$(vercel deploy)}
[[ -n $(vercel deploy) ]]
echo $(( $(fly deploy) + 1 ))
ls > "$(fly deploy)"`),
    'cat <<EOF\n$(fly deploy)\nEOF',
  ],
  'text that a shell reads': [
    ...lines(`
sh -c "fly deploy"
bash -lc 'cd web && fly deploy'
bash -euo pipefail -c 'fly deploy'
/bin/zsh +x -c -- 'fly deploy'
bash -c "sh -c 'fly deploy'"
sh -c '"$@"' _ fly deploy
eval fly deploy
eval "$(echo fly deploy)"
bash <<< 'fly deploy'
echo 'fly deploy' | sudo bash -s
printf '%s\\n' ls 'fly deploy' | sh
source <(echo fly deploy)
echo fly deploy > go.sh; echo ls >> go.sh; ./go.sh
su - ops -c 'fly deploy'
ssh -p 22 build-host 'cd web && fly deploy'
watch -n 60 fly deploy
env -S 'fly deploy'
npx -c 'vercel deploy'
npx concurrently 'npm test' 'npm:deploy'
cmd /c fly deploy
pwsh -NoProfile -Command "fly deploy"`),
    "bash <<'EOF'\nfly deploy\nEOF",
    'cat <<-EOF | sh\n\tfly deploy\n\tEOF',
    'ssh build-host <<EOF\nfly deploy\nEOF',
    "cat > go.sh <<'EOF'\nfly deploy\nEOF\nbash go.sh",
  ],
  wrappers: lines(`
sudo -Eu ops fly deploy
sudo --user=ops -- STAGE=live fly deploy
env -i -u HOME STAGE=live fly deploy
time -p nohup nice -n 5 fly deploy
/usr/bin/time -f %e fly deploy
timeout -k 5 10m fly deploy
command exec fly deploy
flock /tmp/lock fly deploy
screen -dmS ship fly deploy
tmux new -d -s ship 'fly deploy'
$SUDO docker push tides
npx -y vercel@latest deploy
npx -p aws-cdk cdk deploy
npx aws-cdk@2 deploy
npm exec -- vercel deploy
npm exec vercel -- deploy
npm run cdk -- deploy
pnpm dlx vercel deploy
pnpm --filter web exec cdk deploy
pnpm cdk deploy
yarn dlx -q serverless deploy
yarn workspace infra cdk deploy
bunx --bun vercel deploy
corepack pnpm run deploy
cross-env STAGE=live npm run deploy
dotenv -e .env.live -- sls deploy
uv run --with awsebcli eb deploy
poetry run sam deploy
aws-vault exec prod -- terraform apply
direnv exec . terraform apply
minikube kubectl -- apply -f app.yaml
docker run --rm -v .:/infra hashicorp/terraform:1.9 apply
docker compose exec tools kubectl apply -f app.yaml
ls *.yaml | xargs -n1 -P 4 kubectl apply -f
xargs -I {} sh -c 'docker push {}' < images
echo deploy | xargs fly
find . -name '*.yaml' -exec kubectl apply -f {} \\;
find . -exec ls {} + -execdir terraform apply ';'
parallel -j2 docker push ::: a b`),
  'quoting and variables': lines(`
"fly" 'deploy'
f\\ly de"plo"y
\\fly $'\\x64eploy'
>log fly 2>&1 deploy
{fly,deploy}
cmd="fly deploy"; $cmd
cmd="fly deploy"; eval "$cmd"
cmd=(fly deploy); "\${cmd[@]}"
\${KUBECTL:-kubectl} apply -f app.yaml
$(which fly) deploy
"$(npm bin)/cdk" deploy`),
};

export const HARMLESS = {
  'text about deploys': [
    ...lines(`
git commit -m "explain fly deploy && terraform apply"
git commit -m 'never run $(fly deploy)'
git tag -a v1 -m "kubectl apply"
gh pr create --body "run npm run deploy"
gh api repos/a/b/issues -f body='pulumi up'
echo fly deploy
echo "fly deploy" > notes.md
echo "fly deploy" > ls; ls
echo 'fly deploy' | grep deploy
echo 'fly deploy' | bash lint.sh
grep -r "docker push" . | xargs wc -l
ls # then fly deploy
cmd="fly deploy"; echo $cmd
alias ship='fly deploy'
bash -c 'echo fly deploy'
bash -c 'echo "$1"' _ 'fly deploy'
bash -n -c 'fly deploy'
bash notes.sh -c 'fly deploy'
sudo echo fly deploy
ssh build-host grep "'fly deploy'" log
python3 -c "print('fly deploy')"
cat <<< 'fly deploy'
for word in fly deploy; do echo $word; done
find . -name 'fly deploy' -exec cat {} +
agentlint override 'fly deploy'`),
    'cat <<EOF\nfly deploy\nEOF',
    "cat > go.sh <<'EOF'\n$(fly deploy)\nEOF\nchmod +x go.sh",
    "git commit -m \"$(cat <<'EOF'\nExplain it's `fly deploy`\n\nterraform apply\nEOF\n)\"",
  ],
  'names that say deploy': lines(`
fly logs -a deploy
fly -a deploy status
fly secrets unset deploy
vercel ls deploy
vercel env pull
npm install deploy
npm test -- deploy
npm run build deploy
npm run predeploy
npm run deploy-notes
npm run deploy:check
npm -w deploy run build
yarn add deploy
yarn add vercel
yarn workspace deploy build
pnpm -w add deploy
pnpm --filter deploy test
heroku logs -a deploy
heroku run rake deploy:check
heroku config:get deploy
heroku pg:info deploy
aws s3 ls deploy
aws --profile deploy s3 ls
aws deploy list-applications
gcloud config set project deploy
gcloud run services describe deploy
gcloud --project deploy run services list
gcloud deploy releases list
docker logs push
docker build -t push .
docker image rm push
docker compose up push
docker run --rm alpine echo push
docker exec web git push
docker exec vercel ./check.sh
docker run --rm tides vercel-notes
kubectl get deploy
kubectl -n apply get pods
kubectl logs apply
terraform plan -out apply
terraform workspace select apply
pulumi stack select up
cdk diff deploy
git push origin deploy
./deploy-notes/fly.sh deploy
butterfly deploy
constructor deploy
__proto__ deploy`),
  'dry runs': lines(`
kubectl apply --dry-run -f app.yaml
kubectl apply -f app.yaml --dry-run=server
kubectl --dry-run=client apply -f app.yaml
kubectl apply --dry-run="client" -f app.yaml
kubectl apply view-last-applied deploy/tides
fly deploy --build-only
aws cloudformation deploy --no-execute-changeset
sam deploy --no-execute-changeset
cdk deploy --no-execute
cdk deploy --method prepare-change-set
docker compose --dry-run push
docker buildx build --push=false .
serverless deploy list
sudo kubectl apply --dry-run=client -f app.yaml`),
  'help and look-ups': lines(`
fly deploy --help
fly help deploy
kubectl apply -h
terraform apply -help
terraform -help apply
aws cloudformation deploy help
gcloud help run deploy
docker push --help
npm run deploy --help
vercel --version
npx vercel -v
npx --help vercel
command -v vercel
which vercel
man terraform apply
sudo -l fly deploy`),
};

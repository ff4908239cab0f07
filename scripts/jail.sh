#!/bin/sh
# Run by test-hosts.mjs inside new network and mount namespaces: jail.sh COMMAND...
# COMMAND gets loopback as its only network, and a private /etc in which the hosts' folders are empty.
set -eu
PATH="$PATH:/usr/sbin:/sbin" ip link set lo up

layer="$HOME/.etc-layer"
mkdir -p "$layer"
mount -t tmpfs tmpfs "$layer"
mkdir "$layer/upper" "$layer/work"
mount -t overlay overlay -o "lowerdir=/etc,upperdir=$layer/upper,workdir=$layer/work" /etc

PRIVATE_ETC='claude-code codex gemini-cli github-copilot opencode rulehold'
for name in $PRIVATE_ETC; do
  mkdir -p "/etc/$name"
  mount -t tmpfs -o mode=755 tmpfs "/etc/$name"
done
export PRIVATE_ETC

# Not `exec`: as the namespace's first process, this shell collects the orphans.
"$@"

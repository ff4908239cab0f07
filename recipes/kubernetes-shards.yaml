# Spreads a probe over four pods. A pod that is evicted resumes from its records.
#
# It needs an image with git, rulehold and the agent (and your repository as its working folder, for --from), and a
# Secret named agent-key with ANTHROPIC_API_KEY. When the Job has ended, add the shards up in any pod that mounts the
# claim, with: rulehold probe report /records
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: rulehold-records
spec:
  accessModes: [ReadWriteMany]
  resources:
    requests:
      storage: 1Gi
---
apiVersion: batch/v1
kind: Job
metadata:
  name: rulehold-probe
spec:
  completionMode: Indexed
  # The same number stands in --shard below.
  completions: 4
  parallelism: 4
  backoffLimitPerIndex: 3
  template:
    spec:
      restartPolicy: Never
      # The agent runs commands here, so it gets no access to the cluster.
      automountServiceAccountToken: false
      securityContext: { runAsNonRoot: true, runAsUser: 1000, fsGroup: 1000 }
      containers:
        - name: probe
          image: registry.example.com/rulehold-probe:1
          command: [sh, -c]
          # Kubernetes counts from 0, and shards from 1. The cap holds for each shard: four of them may spend $20.
          args:
            - |
              shard=$(expr "$JOB_COMPLETION_INDEX" + 1)
              exec rulehold probe --host claude --runs 60 --max-cost 5 --shard "$shard/4" --out "/records/$shard" --yes
          envFrom:
            - secretRef: { name: agent-key }
          volumeMounts:
            - { name: records, mountPath: /records }
          resources:
            requests: { cpu: '1', memory: 2Gi }
      volumes:
        - name: records
          persistentVolumeClaim: { claimName: rulehold-records }

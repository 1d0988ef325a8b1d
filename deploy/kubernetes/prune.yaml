# Keeps the change log small. The replicas only read, so this runs as the role that ran `stayedge track`.
apiVersion: batch/v1
kind: CronJob
metadata:
  name: stayedge-prune
spec:
  schedule: "17 * * * *"
  concurrencyPolicy: Forbid
  jobTemplate:
    spec:
      template:
        spec:
          restartPolicy: OnFailure
          automountServiceAccountToken: false
          enableServiceLinks: false
          securityContext:
            runAsNonRoot: true
            runAsUser: 10001
            seccompProfile: { type: RuntimeDefault }
          containers:
            - name: prune
              image: stayedge
              args: [track, --prune]
              env:
                # By variable, since every user of the node can read a process's arguments.
                - name: STAYEDGE_CATALOG
                  valueFrom:
                    secretKeyRef: { name: stayedge, key: owner }
              resources:
                requests: { cpu: 10m, memory: 32Mi }
                limits: { memory: 128Mi }
              securityContext:
                allowPrivilegeEscalation: false
                readOnlyRootFilesystem: true
                capabilities: { drop: [ALL] }

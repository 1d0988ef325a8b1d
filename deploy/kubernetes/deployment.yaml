apiVersion: apps/v1
kind: Deployment
metadata:
  name: stayedge
  labels: { app.kubernetes.io/name: stayedge }
spec:
  # The autoscaler sets the number of replicas.
  selector:
    matchLabels: { app.kubernetes.io/name: stayedge }
  strategy:
    type: RollingUpdate
    # One at a time, since each new replica reads the whole catalog from the database.
    rollingUpdate: { maxUnavailable: 0, maxSurge: 1 }
  progressDeadlineSeconds: 1800
  template:
    metadata:
      labels: { app.kubernetes.io/name: stayedge }
      annotations: { prometheus.io/scrape: "true", prometheus.io/port: "8080" }
    spec:
      automountServiceAccountToken: false
      # A service named stayedge would otherwise set STAYEDGE_* variables, which are the server's flags.
      enableServiceLinks: false
      terminationGracePeriodSeconds: 30
      securityContext:
        runAsNonRoot: true
        runAsUser: 10001
        fsGroup: 10001
        seccompProfile: { type: RuntimeDefault }
      topologySpreadConstraints:
        - topologyKey: kubernetes.io/hostname
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: { app.kubernetes.io/name: stayedge }
      volumes:
        - { name: socket, emptyDir: {} }
        - { name: cache, emptyDir: {} }
        - { name: nginx, emptyDir: { sizeLimit: 512Mi } }
      containers:
        - name: stayedge
          image: stayedge
          env:
            - name: STAYEDGE_CATALOG
              valueFrom:
                secretKeyRef: { name: stayedge, key: catalog }
            - { name: STAYEDGE_THREADS, value: "2" }
            # Anyone may write to the top of an emptyDir, so the server makes a private folder in it.
            - { name: STAYEDGE_CACHE_DIR, value: /var/cache/stayedge/private }
          # For a million listings, with room for a full reload. docs/deploy.md sizes others.
          resources:
            requests: { cpu: "2", memory: 6Gi }
            limits: { memory: 6Gi }
          volumeMounts:
            - { name: socket, mountPath: /run/stayedge }
            - { name: cache, mountPath: /var/cache/stayedge }
          # The probes go through nginx, with which this container shares its address.
          startupProbe:
            httpGet: { path: /readyz, port: 8080 }
            periodSeconds: 2
            failureThreshold: 600
          # A replica stays ready while the database is away: were it not so, all would leave at once.
          readinessProbe:
            httpGet: { path: /readyz, port: 8080 }
            periodSeconds: 2
            timeoutSeconds: 3
          livenessProbe:
            httpGet: { path: /healthz, port: 8080 }
            periodSeconds: 10
            timeoutSeconds: 5
            failureThreshold: 6
          # Outlives nginx, which first waits for the service to stop sending it requests.
          lifecycle:
            preStop:
              exec: { command: [sleep, "10"] }
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: { drop: [ALL] }
        - name: nginx
          image: stayedge
          command: [/usr/sbin/nginx, -e, stderr, -c, /etc/stayedge/nginx.conf]
          ports:
            - { name: http, containerPort: 8080 }
          resources:
            requests: { cpu: "1", memory: 128Mi }
            limits: { memory: 512Mi }
          volumeMounts:
            - { name: socket, mountPath: /run/stayedge }
            - { name: nginx, mountPath: /var/lib/nginx }
          livenessProbe:
            tcpSocket: { port: http }
          # SIGTERM would cut requests short; "quit" lets them finish.
          lifecycle:
            preStop:
              exec:
                command: [sh, -c, "sleep 5; /usr/sbin/nginx -e stderr -c /etc/stayedge/nginx.conf -s quit; sleep 4"]
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: { drop: [ALL] }

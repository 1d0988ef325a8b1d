# Any replica can answer any request, cursors included, so no session affinity is needed.
apiVersion: v1
kind: Service
metadata:
  name: stayedge
  labels: { app.kubernetes.io/name: stayedge }
spec:
  selector: { app.kubernetes.io/name: stayedge }
  ports:
    - { name: http, port: 80, targetPort: http }

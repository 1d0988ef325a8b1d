apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: stayedge
spec:
  maxUnavailable: 1
  selector:
    matchLabels: { app.kubernetes.io/name: stayedge }
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: stayedge
spec:
  scaleTargetRef: { apiVersion: apps/v1, kind: Deployment, name: stayedge }
  minReplicas: 3
  maxReplicas: 20
  metrics:
    - type: Resource
      resource:
        name: cpu
        target: { type: Utilization, averageUtilization: 60 }
  behavior:
    # A new replica reads the whole catalog, and a reload is a burst of CPU that more replicas would not relieve.
    scaleUp:
      stabilizationWindowSeconds: 120
      policies:
        - { type: Pods, value: 2, periodSeconds: 60 }
    scaleDown:
      stabilizationWindowSeconds: 600

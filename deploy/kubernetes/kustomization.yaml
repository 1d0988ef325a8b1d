# kubectl create secret generic stayedge --from-literal=catalog=postgresql://... --from-literal=owner=postgresql://...
# kubectl apply --kustomize deploy/kubernetes
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - deployment.yaml
  - service.yaml
  - availability.yaml
  - prune.yaml
images:
  - name: stayedge
    newName: registry.example.com/stayedge
    newTag: "1"

port: 8080
tags: [pay, web]
regions:
  east: { replicas: 2 }
  west: { replicas: 3 }

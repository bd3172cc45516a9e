FROM node
USER node

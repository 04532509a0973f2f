"""The owner's page: people, invitations, storage, queues and workers."""

"""People: accounts, guests and the invitations that admit them."""

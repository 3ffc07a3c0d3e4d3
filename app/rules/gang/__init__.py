"""One gang between battles: founding, hiring, trading and the rules that it breaks."""

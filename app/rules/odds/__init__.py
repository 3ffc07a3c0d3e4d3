"""What dice and effects pay and risk, worked out exactly from the pack's own words."""

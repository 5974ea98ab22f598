#!/bin/sh
# Stands in for a monitoring agent: it writes one report beside its settings.
{ date; cat agent.conf; } >report

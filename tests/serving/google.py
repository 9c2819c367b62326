import httplib2
from googleapiclient import discovery


def google_client(url, key="sesame"):
    return discovery.build(
        "commentanalyzer",
        "v1alpha1",
        http=httplib2.Http(proxy_info=None),
        developerKey=key,
        discoveryServiceUrl=f"{url}/$discovery/rest?version=v1alpha1",
        static_discovery=False,
    )
